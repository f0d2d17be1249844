# A U-Net whose doubtful outlines are redone by Otsu's levels; saliency and DenseNet features for classical classifiers.
name: ica-fusion
version: 1.0.0
leaveOut: [conflicting-label, doppler, dual-view]
cropToTissue: false
proposalThreshold: 0.2

segmenter:
  view: WHOLE
  size: 128
  paperSize: 512
  context: 1
  refinement: OTSU
  networks:
    - {architecture: u-net, backbone: resnet18.a1_in1k, epochs: 5, batch: 8, learningRate: 0.003,
       options: {loss: focal, mirrored: false},
       paper: {backbone: inception_resnet_v2.tf_in1k, epochs: 40, learningRate: 0.0001}}

# The network is frozen. The pack averages all six classical classifiers.
classifier:
  size: 128
  paperSize: 224
  context: 1.2
  falseMarks: false
  networks:
    - {architecture: ica-fusion, backbone: densenet201.tv_in1k, epochs: 0, batch: 16, learningRate: 0,
       options: {saliency: true, classifier: all}}

variants:
  without: {saliency: false}
  cubic-svm: {classifier: cubic-svm}
  quadratic-svm: {classifier: quadratic-svm}
  bagged-trees: {classifier: bagged-trees}
  rusboost: {classifier: rusboost}
  tree: {classifier: tree}
  lasso: {classifier: lasso}
