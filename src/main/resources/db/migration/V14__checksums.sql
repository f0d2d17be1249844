-- Of the data set as it was received: 16 digits of CRC from now on, and 64 of SHA-256 in earlier rows.
alter table image rename sha256 to checksum;
