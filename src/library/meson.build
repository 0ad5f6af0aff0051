library_needs = [run, dependency('gnutls')]
library = declare_dependency(
  dependencies: library_needs,
  link_with: static_library('library',
    'agents.c', 'broker.c', 'certificate.c', 'deployment.c', 'descriptions.c', 'exceptions.c', 'offers.c',
    'accounts.c', 'credentials.c', 'signing.c',
    'opening.c', 'rows.c', 'secrets.c', 'trust.c', 'versions.c',
    dependencies: library_needs))
