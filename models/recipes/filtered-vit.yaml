# The lesion's box, diffusion and a mean filter, balanced augmentation, a vision transformer.
name: filtered-vit
version: 1.0.0
leaveOut: [conflicting-label, doppler, dual-view]
cropToTissue: false
proposalThreshold: 0.2

classifier:
  view: BOX
  size: 112
  paperSize: 224
  context: 1
  falseMarks: false
  networks:
    - {architecture: filtered, backbone: vit_tiny_patch16_224.augreg_in21k_ft_in1k, epochs: 4, batch: 16, learningRate: 0.0003,
       options: {filters: true},
       paper: {backbone: vit_base_patch16_224.augreg2_in21k_ft_in1k, epochs: 30, learningRate: 0.0001}}

variants:
  without: {filters: false}
