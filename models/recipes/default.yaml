# docs/training.md explains each field.
name: default
version: 2.1.0

leaveOut: [conflicting-label, doppler, dual-view]
cropToTissue: false
proposalThreshold: 0.2
fading: 3

detector:
  size: 224
  context: 1
  networks:
    - {architecture: mask-rcnn, backbone: convnext_atto.d2_in1k, epochs: 7, batch: 4, learningRate: 0.0004, otherScanners: 0.6,
       continues: {architecture: mask-rcnn, backbone: convnext_atto.d2_in1k, epochs: 18, batch: 4, learningRate: 0.0007}}

surveyor:
  size: 160
  context: 1
  networks:
    - {architecture: surveyor, backbone: convnext_atto.d2_in1k, epochs: 22, batch: 8, learningRate: 0.001, otherScanners: 0.6}

segmenter:
  size: 128
  context: 1.5
  networks:
    - {architecture: u-net, backbone: convnext_atto.d2_in1k, epochs: 26, batch: 8, learningRate: 0.001}

classifier:
  size: 112
  context: 1.6
  integers: true
  networks:
    - {architecture: transformer, backbone: vit_small_patch14_dinov2.lvd142m, epochs: 8, batch: 16, learningRate: 0.0002, otherScanners: 0.5}
