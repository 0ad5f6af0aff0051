run_needs = [workflow, store, sheet]
run = declare_dependency(
  dependencies: run_needs,
  link_with: static_library('run',
    'batch.c',
    'effect.c',
    'entry.c',
    'home.c',
    'keyboard.c',
    'pointing.c',
    'robot.c',
    'run.c',
    'scrolling.c',
    'search.c',
    'ticking.c',
    'tracks.c',
    dependencies: run_needs))
