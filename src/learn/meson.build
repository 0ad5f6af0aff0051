learn_needs = [workflow, record, sheet]
learn = declare_dependency(
  dependencies: learn_needs,
  link_with: static_library('learn',
    'align.c', 'branches.c', 'casting.c', 'clusters.c', 'commands.c', 'corrections.c', 'detours.c',
    'effects.c', 'errors.c', 'gestures.c', 'guards.c', 'learn.c', 'lists.c', 'loops.c', 'noise.c',
    'pointing.c', 'pupil.c', 'readings.c', 'record_checks.c', 'screens.c', 'shadow.c', 'tables.c',
    'ticking.c', 'typing.c', 'values.c', 'variables.c', 'writes.c',
    dependencies: learn_needs))
