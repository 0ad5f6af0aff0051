executable('identifiers', 'identifiers.c', dependencies: support)
executable('glyph_samples', 'glyphs/samples.c', dependencies: support)
executable('glyph_train', 'glyphs/train.c',
  c_args: cc.get_supported_arguments('-march=native', '-ffast-math'),
  link_args: '-ffast-math', # or a dead unit's means become denormal numbers, which are slow
  override_options: ['optimization=3'],
  dependencies: base,
  build_by_default: false)

# It has its own copy of the network, made for this processor alone.
executable('roles_train', network_sources,
  files('roles/train/board.c', 'roles/train/descent.c', 'roles/train/loss.c', 'roles/train/main.c',
    'roles/train/pairs.c', 'roles/train/study.c'),
  c_args: cc.get_supported_arguments('-march=native', '-mprefer-vector-width=512', '-ffast-math',
    '-ffp-contract=fast', '-fopenmp'),
  link_args: '-ffast-math',
  include_directories: '../src/vision',
  override_options: ['optimization=3'],
  dependencies: support,
  build_by_default: false)

executable('queue', 'queue.c', dependencies: fleet)

subdir('speed/drivers')
