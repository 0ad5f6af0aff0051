store = declare_dependency(dependencies: base)
