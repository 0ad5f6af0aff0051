base_needs = [dependency('gio-2.0'), dependency('jansson'), dependency('spng'),
  dependency('libturbojpeg'), cc.find_library('m')]
base = declare_dependency(
  include_directories: src,
  dependencies: base_needs,
  link_with: static_library('base',
    'clock.c', 'error.c', 'files.c', 'frame.c', 'jpeg.c', 'json.c', 'log.c', 'median.c', 'notation.c',
    'pattern.c', 'pixels.c', 'png.c', 'text.c',
    override_options: ['optimization=3'],
    include_directories: src, dependencies: base_needs))
