executable('identifiers', 'identifiers.c', dependencies: support)
