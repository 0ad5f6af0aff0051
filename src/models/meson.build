models_needs = [base, store, dependency('libsoup-3.0'), dependency('cairo'),
  dependency('gio-unix-2.0')]
models = declare_dependency(
  dependencies: models_needs,
  link_with: static_library('models',
    'answers.c', 'asking.c', 'chats.c', 'dialects.c', 'grounding.c', 'http.c', 'inquiries.c',
    'providers.c', 'riddles.c', 'settings.c', 'sizing.c',
    dependencies: models_needs))
