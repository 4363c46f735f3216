# The first two rows keep the ids of the plugins that Spotter replaces, so that
# overrides written for them still apply. Their defaults live in the engine.
- insert:
    - id: advisors
      name: dsh-spotter/advisors
    - id: dsh-grill-first
      name: dsh-spotter/grill
    - id: dsh-spotter
      name: dsh-spotter
