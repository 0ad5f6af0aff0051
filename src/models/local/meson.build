local_needs = [base, store, dependency('libsoup-3.0'), dependency('gio-unix-2.0'),
  dependency('gmodule-no-export-2.0'), dependency('gnutls'), dependency('libsodium'),
  dependency('yaml-0.1')]
local_models = declare_dependency(
  dependencies: local_needs,
  link_with: static_library('local',
    'clip.c', 'hub.c', 'loading.c', 'owl.c', 'ppocr.c', 'pull.c', 'session.c', 'shelf.c',
    'square.c', 'tokenizer.c',
    dependencies: local_needs))
