learn_needs = [workflow, record, sheet]
learn = declare_dependency(
  dependencies: learn_needs,
  link_with: static_library('learn',
    'align.c', 'commands.c', 'corrections.c', 'detours.c', 'effects.c', 'gestures.c', 'learn.c', 'pupil.c', 'records.c', 'screens.c',
    'ticking.c', 'typing.c', 'values.c', 'writes.c',
    dependencies: learn_needs))
