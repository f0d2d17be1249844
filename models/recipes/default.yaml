name: default
version: 2.0.0

# Images with any of these flags are neither learned from nor calibrated on.
leaveOut: [conflicting-label, doppler, dual-view]

# The public sets are already cut down to the tissue. Set this for whole scanner screens.
cropToTissue: false

# The least score at which a second box is looked into. The detector's best always is.
proposalThreshold: 0.2

# Optional: the power by which a probability falls below the confidence for a mark. More means fewer false marks, and
# lower scores for faint cancers.
fading: 3

# size: the side of a network's input, in pixels.
# context: the side of a crop, as a multiple of the lesion's longer side.
# backbone: a timm model name. A stage with several networks averages them.
# otherScanners (optional): the share of views with another grain, tone and field, and their calipers erased or redrawn.
# continues (optional): an earlier round of training, whose weights it starts from.
detector:
  size: 224
  context: 1
  networks:
    - {architecture: mask-rcnn, backbone: convnext_atto.d2_in1k, epochs: 7, batch: 4, learningRate: 0.0004, otherScanners: 0.6,
       continues: {architecture: mask-rcnn, backbone: convnext_atto.d2_in1k, epochs: 18, batch: 4, learningRate: 0.0007}}

# Optional.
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
  networks:
    - {architecture: transformer, backbone: vit_small_patch14_dinov2.lvd142m, epochs: 8, batch: 16, learningRate: 0.0002, otherScanners: 0.5}
