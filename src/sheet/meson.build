sheet = declare_dependency(dependencies: base)
