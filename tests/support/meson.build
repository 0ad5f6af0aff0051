# Only the tests need Pango, so the program builds without it.
pango = dependency('pangocairo', required: false, disabler: true, include_type: 'system')
support_needs = [learn, run, pango]
support = declare_dependency(
  dependencies: support_needs,
  include_directories: '..',
  link_with: static_library('support', 'billing.c', 'billing_view.c', 'clerk.c', 'codecs.c',
    'decor.c', 'look_alikes.c', 'looks.c', 'painter.c', 'screens.c', 'suite.c',
    include_directories: '..',
    dependencies: support_needs))
