name: default
version: 1.0.0

# Images with any of these flags are neither learned from nor calibrated on.
leaveOut: [conflicting-label, doppler, dual-view]

# The public sets are already cut down to the tissue. Set this for whole scanner screens.
cropToTissue: false

# The least detector score at which a second box is looked into. The best box always is.
proposalThreshold: 0.2

# size: the side of a network's input, in pixels.
# context: the side of a crop, as a multiple of the lesion's longer side.
# backbone: a timm model name. A stage with several networks averages them.
detector:
  size: 224
  context: 1
  networks:
    - {architecture: mask-rcnn, backbone: convnext_atto.d2_in1k, epochs: 18, batch: 4, learningRate: 0.0007}

segmenter:
  size: 128
  context: 1.5
  networks:
    - {architecture: u-net, backbone: convnext_atto.d2_in1k, epochs: 26, batch: 8, learningRate: 0.001}

classifier:
  size: 128
  context: 1.6
  networks:
    - {architecture: classifier, backbone: convnext_atto.d2_in1k, epochs: 18, batch: 16, learningRate: 0.0007}
    - {architecture: classifier, backbone: mobilenetv3_large_100.ra_in1k, epochs: 18, batch: 16, learningRate: 0.002}
