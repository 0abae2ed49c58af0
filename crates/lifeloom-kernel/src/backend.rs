//! The ways to run a circuit, and which of them this processor has.

/// A way to run a circuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Backend {
    /// Generated x86-64 code on 256-bit registers.
    Avx2,
    /// An interpreter, which runs anywhere.
    Portable,
}

impl Backend {
    /// The back ends that run on this processor, fastest first.
    pub fn available() -> Vec<Self> {
        [Self::Avx2, Self::Portable].into_iter().filter(|backend| backend.is_available()).collect()
    }

    /// The fastest back end that runs on this processor.
    pub fn best() -> Self {
        Self::available()[0]
    }

    /// The name that users see.
    pub fn name(self) -> &'static str {
        match self {
            Self::Avx2 => "avx2",
            Self::Portable => "portable",
        }
    }

    pub(crate) fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => is_x86_feature_detected!("avx2"),
            _ => self == Self::Portable,
        }
    }
}
