/** Model packs on DJL and ONNX Runtime. */
package org.sonotriage.inference;
