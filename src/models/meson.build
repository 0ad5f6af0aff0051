models_needs = [base, store, dependency('libsoup-3.0'), dependency('cairo')]
models = declare_dependency(
  dependencies: models_needs,
  link_with: static_library('models',
    'answers.c', 'chats.c', 'dialects.c', 'http.c', 'models.c', 'settings.c', 'sizing.c',
    dependencies: models_needs))
