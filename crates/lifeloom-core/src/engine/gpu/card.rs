//! A graphics card, through wgpu: opening it, and giving it work that it finishes before we go on.

use crate::error::{Error, Result};
use bytemuck::Pod;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, mpsc};
use std::time::Duration;
use wgpu::{Buffer, BufferUsages, ComputePipeline};

/// The threads in a workgroup, as `common.wgsl` has it.
pub(super) const WORKGROUP: u64 = 64;
/// The most workgroups that every card takes in one dispatch.
pub(super) const MAX_GROUPS: u64 = 65_535;
pub(super) const MAX_DISPATCHES: usize = 128;
/// The room for one dispatch's parameters. Every card allows this alignment.
const PARAMETER_BYTES: usize = 256;
/// Work is given in hundredths of a second, so a card that takes this long has hung.
const PATIENCE: Duration = Duration::from_secs(60);

/// The card has failed, and [`Card::failure`] says how.
#[derive(Debug)]
pub(super) struct Lost;

pub(super) struct Card {
    pub name: String,
    /// False if a processor is imitating one.
    pub is_hardware: bool,
    /// Whether its memory is not the processor's.
    pub has_own_memory: bool,
    /// The most that one buffer can hold and a shader reach.
    pub buffer_bytes: u64,
    pub device: wgpu::Device,
    queue: wgpu::Queue,
    bindings: wgpu::BindGroupLayout,
    failure: Arc<OnceLock<String>>,
    /// A driver does not work in a forked copy of the process that opened it.
    process: u32,
}

/// The buffers that a shader reads and writes.
pub(super) struct Bindings<'a> {
    pub source: &'a Buffer,
    pub target: &'a Buffer,
    pub table: &'a Buffer,
}

impl Card {
    /// The card that all worlds share. One that has failed is opened again.
    pub fn shared() -> Result<Arc<Self>> {
        static SHARED: Mutex<Option<Arc<Card>>> = Mutex::new(None);
        let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
        match &*shared {
            Some(card) if card.is_inherited() => Err(Error::bad_input(
                "the gpu engine cannot be used in a process that was forked from one that used it",
            )),
            Some(card) if card.failure().is_none() => Ok(card.clone()),
            _ => Ok(shared.insert(Arc::new(Self::open()?)).clone()),
        }
    }

    pub fn open() -> Result<Self> {
        /// A buffer that would fill the card beyond this share is refused, and not moved to slower memory.
        const FULL_PERCENT: u8 = 95;
        /// A shader numbers words with 31 bits.
        const MAX_BUFFER_BYTES: u64 = 1 << 31;
        let mut options = wgpu::InstanceDescriptor::new_without_display_handle();
        options.flags = wgpu::InstanceFlags::empty();
        options.memory_budget_thresholds.for_resource_creation = Some(FULL_PERCENT);
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let wanted = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter =
            pollster::block_on(wgpu::Instance::new(options.with_env()).request_adapter(&wanted)).map_err(|_| {
                Error::bad_input("the gpu engine found no graphics card with a Vulkan, Metal or DirectX 12 driver")
            })?;
        let (info, limits) = (adapter.get_info(), adapter.limits());
        let buffer_bytes = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size).min(MAX_BUFFER_BYTES);
        let request = wgpu::DeviceDescriptor { required_limits: limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&request))
            .map_err(|cause| Error::system(format!("cannot open the graphics card {}: {cause}", info.name)))?;

        let failure = Arc::new(OnceLock::new());
        let (on_loss, on_error) = (failure.clone(), failure.clone());
        device.set_device_lost_callback(move |reason, message| {
            on_loss.get_or_init(|| if message.is_empty() { format!("{reason:?}") } else { message });
        });
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(one_line(&error)))));
        let kinds = [wgpu::BufferBindingType::Uniform].into_iter();
        let kinds = kinds.chain([true, false, true].map(|read_only| wgpu::BufferBindingType::Storage { read_only }));
        let entries = Vec::from_iter(kinds.zip(0..).map(|(ty, binding)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
            count: None,
        }));
        Ok(Self {
            is_hardware: info.device_type != wgpu::DeviceType::Cpu,
            has_own_memory: info.device_type == wgpu::DeviceType::DiscreteGpu,
            name: info.name,
            buffer_bytes,
            bindings: device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries }),
            device,
            queue,
            failure,
            process: std::process::id(),
        })
    }

    pub fn failure(&self) -> Option<&str> {
        if self.is_inherited() { Some("the process was forked") } else { self.failure.get().map(String::as_str) }
    }

    fn is_inherited(&self) -> bool {
        self.process != std::process::id()
    }

    /// The error for work that could not begin.
    pub fn error(&self, _: Lost) -> Error {
        Error::system(format!("the graphics card {} failed: {}", self.name, self.failure().unwrap_or("unknown")))
    }

    /// What `make` makes, or why the card refused. That does not count as its failure.
    pub fn attempt<T>(&self, make: impl FnOnce() -> T) -> std::result::Result<T, String> {
        let filters = [wgpu::ErrorFilter::OutOfMemory, wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation];
        let scopes = filters.map(|filter| self.device.push_error_scope(filter));
        let made = make();
        let errors = Vec::from_iter(scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())));
        errors.last().map_or(Ok(made), |error| Err(one_line(error)))
    }

    /// A zeroed buffer that shaders can read and write.
    pub fn buffer(&self, words: usize) -> Buffer {
        self.buffer_for(BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST, words)
    }

    fn buffer_for(&self, usage: BufferUsages, words: usize) -> Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes(words.max(1)),
            usage,
            mapped_at_creation: false,
        })
    }

    /// It takes effect before the next batch does.
    pub fn write(&self, buffer: &Buffer, first_word: usize, words: &[u32]) {
        self.queue.write_buffer(buffer, bytes(first_word), bytemuck::cast_slice(words));
    }

    /// A shader whose entry point is `main`, after `common.wgsl`.
    pub fn compile(&self, source: &str) -> std::result::Result<ComputePipeline, String> {
        self.attempt(|| {
            let source = wgpu::ShaderSource::Wgsl([include_str!("common.wgsl"), source].concat().into());
            let module = self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
            let groups = [Some(&self.bindings)];
            let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &groups, ..Default::default() };
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(&self.device.create_pipeline_layout(&layout)),
                module: &module,
                entry_point: Some("main"),
                compilation_options: Default::default(),
                cache: None,
            })
        })
    }

    pub fn batch(&self) -> Batch<'_> {
        Batch {
            card: self,
            encoder: self.device.create_command_encoder(&Default::default()),
            slots: self
                .buffer_for(BufferUsages::UNIFORM | BufferUsages::COPY_DST, MAX_DISPATCHES * PARAMETER_BYTES / 4),
            parameters: Vec::new(),
        }
    }

    fn wait(&self, submission: Option<wgpu::SubmissionIndex>) -> std::result::Result<(), Lost> {
        let until = wgpu::PollType::Wait { submission_index: submission, timeout: Some(PATIENCE) };
        // wgpu panics if the device is lost during a wait.
        match catch_unwind(AssertUnwindSafe(|| self.device.poll(until))) {
            Ok(Ok(_)) => {}
            Ok(Err(cause)) => drop(self.failure.set(one_line(&cause))),
            Err(_) => drop(self.failure.set("its driver gave up".into())),
        }
        self.failure().map_or(Ok(()), |_| Err(Lost))
    }

    /// Fills `words` with some `pieces` of buffers, each given by its first word and its length.
    pub fn read<'a>(
        &self,
        pieces: impl IntoIterator<Item = (&'a Buffer, usize, usize)>,
        words: &mut [u32],
    ) -> std::result::Result<(), Lost> {
        let staging = self.buffer_for(BufferUsages::MAP_READ | BufferUsages::COPY_DST, words.len());
        let (mut batch, mut filled) = (self.batch(), 0);
        for (buffer, first, length) in pieces {
            batch.copy((buffer, first), (&staging, filled), length);
            filled += length;
        }
        batch.run()?;
        let (sender, mapped) = mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)));
        self.wait(None)?;
        let view = mapped
            .recv_timeout(PATIENCE)
            .ok()
            .and_then(|outcome| outcome.ok())
            .and_then(|()| staging.get_mapped_range(..).ok());
        let Some(view) = view else {
            self.failure.get_or_init(|| "its memory could not be read".into());
            return Err(Lost);
        };
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(words);
        bytes.copy_from_slice(&view[..bytes.len()]);
        Ok(())
    }
}

fn bytes(words: usize) -> u64 {
    (words * size_of::<u32>()) as u64
}

fn one_line(error: &impl ToString) -> String {
    Vec::from_iter(error.to_string().split_whitespace()).join(" ")
}

/// Work that goes to the card together.
pub(super) struct Batch<'a> {
    card: &'a Card,
    encoder: wgpu::CommandEncoder,
    slots: Buffer,
    /// What goes in those slots.
    parameters: Vec<u8>,
}

impl Batch<'_> {
    pub fn is_full(&self) -> bool {
        self.parameters.len() >= MAX_DISPATCHES * PARAMETER_BYTES
    }

    /// Each end is a buffer and a word in it.
    pub fn copy(&mut self, from: (&Buffer, usize), to: (&Buffer, usize), words: usize) {
        self.encoder.copy_buffer_to_buffer(from.0, bytes(from.1), to.0, bytes(to.1), bytes(words));
    }

    /// Runs a shader on at most [`MAX_GROUPS`] workgroups. The batch is not full.
    pub fn dispatch(&mut self, shader: &ComputePipeline, buffers: Bindings, parameters: &impl Pod, groups: u64) {
        let slot = self.parameters.len();
        self.parameters.extend_from_slice(bytemuck::bytes_of(parameters));
        self.parameters.resize(slot + PARAMETER_BYTES, 0);
        let size = (PARAMETER_BYTES as u64).try_into().ok();
        let own_slot =
            wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.slots, offset: slot as u64, size });
        let resources = [own_slot]
            .into_iter()
            .chain([buffers.source, buffers.target, buffers.table].map(Buffer::as_entire_binding));
        let entries =
            Vec::from_iter(resources.zip(0..).map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource }));
        let group = wgpu::BindGroupDescriptor { label: None, layout: &self.card.bindings, entries: &entries };
        let mut pass = self.encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(shader);
        pass.set_bind_group(0, &self.card.device.create_bind_group(&group), &[]);
        pass.dispatch_workgroups(groups as u32, 1, 1);
    }

    /// Returns when the card has done it all.
    pub fn run(self) -> std::result::Result<(), Lost> {
        let Self { card, encoder, slots, parameters } = self;
        card.queue.write_buffer(&slots, 0, &parameters);
        match card.queue.submit([encoder.finish()]) {
            Some(submission) if card.failure().is_none() => card.wait(Some(submission)),
            _ => {
                card.failure.get_or_init(|| "it refused its work".into());
                Err(Lost)
            }
        }
    }
}
