record = declare_dependency(dependencies: base)
