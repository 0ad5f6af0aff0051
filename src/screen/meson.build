screen = declare_dependency(dependencies: base)
