# Mask R-CNN's padded crop, BM3D, highlighting and RGB fusion; the mean over the variants, and a heat map.
name: bm3d-fusion
version: 1.0.0
leaveOut: [conflicting-label, doppler, dual-view]
cropToTissue: false
proposalThreshold: 0.2

detector:
  size: 224
  paperSize: 800
  context: 1
  networks:
    - {architecture: mask-rcnn, backbone: convnext_atto.d2_in1k, epochs: 7, batch: 4, learningRate: 0.0004, otherScanners: 0.6,
       continues: {architecture: mask-rcnn, backbone: convnext_atto.d2_in1k, epochs: 18, batch: 4, learningRate: 0.0007},
       paper: {backbone: resnet50.a1_in1k, epochs: 25, learningRate: 0.0004}}

classifier:
  size: 112
  paperSize: 224
  context: 1.4
  preparation: [RESIZE, BM3D]
  heatMap: evidence
  falseMarks: false
  networks:
    - {architecture: rgb-fusion, backbone: resnet18.a1_in1k, epochs: 5, batch: 16, learningRate: 0.002,
       options: {fusion: true},
       paper: {backbone: vgg19.tv_in1k, epochs: 30, learningRate: 0.0001}}

variants:
  without: {fusion: false}
