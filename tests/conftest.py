from hypothesis import settings

from tests.effort import scaled

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=scaled(100)
)
settings.load_profile("seeded")
