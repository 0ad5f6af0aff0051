executable('identifiers', 'identifiers.c', dependencies: support)
executable('glyph_samples', 'glyphs/samples.c', dependencies: support)
