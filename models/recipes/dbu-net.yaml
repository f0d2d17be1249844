# A U-Net with a second encoder on the edge map. The paper has no classifier.
name: dbu-net
version: 1.0.0
leaveOut: [conflicting-label, doppler, dual-view]
cropToTissue: false
proposalThreshold: 0.2

segmenter:
  view: WHOLE
  size: 96
  paperSize: 256
  context: 1
  networks:
    - {architecture: dual-branch, backbone: plain-8, epochs: 14, batch: 8, learningRate: 0.004,
       options: {edges: roberts, loss: focal, mirrored: false},
       paper: {backbone: plain-64, epochs: 50, learningRate: 0.0001}}

variants:
  without: {edges: none}
  prewitt: {edges: prewitt}
  sobel: {edges: sobel}
