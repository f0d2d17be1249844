"""Light networks on one frozen encoder. Its tokens are kept on disk, so each head trains in minutes."""
