"""List what a soup leaves."""

import lifeloom

soup = lifeloom.Pattern.soup("16x16", "B3/S23", seed=1)
identity = lifeloom.identify(soup)
print(f"It {identity.kind} at generation {identity.settles_at}, and leaves:")
print(identity.to_pandas()[["count", "name", "kind", "code"]].to_string(index=False))
