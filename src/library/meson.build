library_needs = [run, dependency('gnutls')]
library = declare_dependency(
  dependencies: library_needs,
  link_with: static_library('library',
    'accounts.c', 'agents.c', 'broker.c', 'certificate.c', 'credentials.c', 'deployment.c',
    'descriptions.c', 'exceptions.c', 'offers.c', 'reader.c', 'rows.c', 'secrets.c', 'sign_in.c',
    'trust.c', 'versions.c',
    dependencies: library_needs))
