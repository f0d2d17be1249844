-- A study that was rated or announced earlier has neither.
alter table study
    -- Where the most suspicious finding lies, in words.
    add key_place      text,
    -- Its side, as the last alert gave it.
    add announced_side text;
