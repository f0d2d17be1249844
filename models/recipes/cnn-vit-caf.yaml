# A convolutional and a transformer encoder joined by channel attention; classifiers on the masked lesion.
name: cnn-vit-caf
version: 1.0.0
leaveOut: [conflicting-label, doppler, dual-view]
cropToTissue: false
proposalThreshold: 0.2

segmenter:
  view: WHOLE
  size: 128
  paperSize: 256
  context: 1
  networks:
    - {architecture: attention-fusion, backbone: tf_efficientnetv2_b0.in1k, epochs: 8, batch: 8, learningRate: 0.003,
       options: {attention: true, mirrored: false},
       paper: {backbone: tf_efficientnetv2_l.in1k, epochs: 200, learningRate: 0.0001}}

classifier:
  size: 96
  paperSize: 224
  context: 1.2
  falseMarks: false
  networks:
    - {architecture: masked, backbone: vit_tiny_patch16_224.augreg_in21k_ft_in1k, epochs: 5, batch: 16, learningRate: 0.0004,
       paper: {backbone: vit_base_patch16_224.augreg2_in21k_ft_in1k, epochs: 50, learningRate: 0.0001}}
    - {architecture: masked, backbone: mixer_s32_224, pretrained: false, epochs: 5, batch: 32, learningRate: 0.0004,
       paper: {backbone: mixer_b16_224.goog_in21k_ft_in1k, epochs: 50, learningRate: 0.0001}}

variants:
  without: {attention: false}
