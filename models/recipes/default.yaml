# docs/training.md explains each field.
name: default
version: 3.0.0

leaveOut: [conflicting-label, doppler, dual-view]
cropToTissue: false
crossValidate: true
proposalThreshold: 0.4
fading: 2
trustedFrom: 0.9

encoder: {backbone: vit_small_patch14_dinov2.lvd142m, size: 196, views: 8}

detector:
  size: 196
  context: 1
  networks:
    - {architecture: mask-rcnn-head, backbone: encoder, epochs: 16, batch: 8, learningRate: 0.003}

segmenter:
  size: 168
  context: 1.5
  withFolds: true
  networks:
    - {architecture: u-net-head, backbone: encoder, epochs: 3, batch: 16, learningRate: 0.004}

classifier:
  view: PROPOSAL
  size: 168
  context: 1.5
  surroundings: 196
  networks:
    - {architecture: judge, backbone: encoder, epochs: 0, batch: 1, learningRate: 0}
