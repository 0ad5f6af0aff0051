executable('identifiers', 'identifiers.c', dependencies: support)
executable('glyph_samples', 'glyphs/samples.c', dependencies: support)
executable('glyph_train', 'glyphs/train.c',
  c_args: cc.get_supported_arguments('-march=native', '-ffast-math'),
  link_args: '-ffast-math', # or a dead unit's means become denormal numbers, which are slow
  override_options: ['optimization=3'],
  dependencies: base,
  build_by_default: false)
