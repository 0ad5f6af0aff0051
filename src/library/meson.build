library_needs = [run]
library = declare_dependency(
  dependencies: library_needs,
  link_with: static_library('library',
    'deployment.c', 'exceptions.c', 'offers.c', 'opening.c', 'rows.c', 'secrets.c', 'trust.c',
    'versions.c',
    dependencies: library_needs))
