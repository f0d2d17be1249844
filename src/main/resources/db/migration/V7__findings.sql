-- Where the most suspicious finding lies, in words. A study that was rated earlier has none.
alter table study add key_place text;
