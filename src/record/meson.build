record_needs = [base, store, screen, vision, dependency('libxxhash')]
record = declare_dependency(
  dependencies: record_needs,
  link_with: static_library('record',
    'ending.c', 'history.c', 'part.c', 'recorder.c', 'session.c', 'still.c', 'timeline.c',
    'trail.c', 'veil.c', 'writer.c',
    dependencies: record_needs))
