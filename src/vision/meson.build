vision_needs = [base, cc.find_library('tesseract'), cc.find_library('gomp')]
vision = declare_dependency(
  dependencies: vision_needs,
  link_with: static_library('vision',
    'blobs.c', 'changes.c', 'crop.c', 'edges.c', 'formats.c', 'joining.c', 'labels.c', 'likeness.c', 'marks.c', 'meaning.c', 'reader.c', 'state.c',
    'tesseract.c', 'values.c', 'vote.c',
    override_options: ['optimization=3'],
    dependencies: vision_needs))
