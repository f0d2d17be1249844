-- Each pack that has analysed an image here, with the site's thresholds, so that a result outlives a change of either.
create table pack (
    digest     text primary key,
    title      text not null,
    thresholds text not null
);

-- The shipped packs of the releases that kept no such record. The first went by the highest image alone.
insert into pack values
    ('fe76ae9b42f6117822dd685c09b9be3e3f7956522ee1287843dcf84a510cc417', 'default 1.0.0',
        '{"proposal":0.2,"lesion":0.3,"medium":0.0714,"high":0.373,"alwaysHigh":0.373}'),
    ('38cefebfe2aa3788bf10fbdb1e79aaecd7e94bd343acd450dc0184270b981102', 'default 1.0.0',
        '{"proposal":0.2,"lesion":0.3,"medium":0.0714,"high":0.373,"alwaysHigh":0.9}'),
    ('0962803db06d4ba141694689f571b45027bc68a472d6f55b409f0baa62efdaa6', 'default 2.0.0',
        '{"proposal":0.2,"lesion":0.3,"medium":0.072,"high":0.3724,"alwaysHigh":0.95,"unfamiliar":1.41}'),
    ('3685f39d6162c3cade0a3f0eccc1d2225e7de53697a0d6ce12f7da6d5a63fe00', 'default 2.1.0',
        '{"proposal":0.2,"lesion":0.3,"medium":0.072,"high":0.3724,"alwaysHigh":0.95,"unfamiliar":1.41}');

alter table study
    add study_date        date,
    -- It is dated like a prior, and nothing else says that it is one.
    add date_doubted      boolean not null default false,
    -- An administrator has said that it shows a breast.
    add declared_breast   boolean not null default false,
    -- It was discarded by settling a conflict.
    add wrong_patient     boolean not null default false,
    -- Those that have arrived since it was discarded.
    add late_images       integer not null default 0,
    -- The priority, but for the UNASSESSED that only says that images wait.
    add assessed_priority text    not null default 'NOT_APPLICABLE',
    -- The keys of the marks that reach a threshold. Null until the service has worked them out for an older study.
    add raised_marks      text[]           default '{}',
    -- What happened at raised_at.
    add raised_because    text    not null default '';

update study set
    assessed_priority = priority,
    -- What was no prior arrived within days of its date.
    study_date = case when not prior then received_at::date end,
    raised_marks = case
        when header is not null and (purged_at is not null or priority not in ('HIGH', 'MEDIUM'))
            and not exists (select from verdict where study_id = study.id)
        then raised_marks end;

-- Its mark is no longer in the study.
alter table verdict add superseded boolean not null default false;

update outbox set sop_uid = sop_instance_uid, series_uid = coalesce(substring(result from '"seriesUid":"([0-9.]*)"'), '')
from image where image.id = image_id;

drop index study_undescribed, outbox_dropped;
create index study_to_upgrade on study (id) where raised_marks is null;
create index study_patient on study (patient_key);
create index study_doubted on study (received_at) where date_doubted;
create index study_discarded on study (received_at) where discarded_at is not null;
create index outbox_dropped on outbox (id) where outcome in ('GIVEN_UP', 'WITHHELD', 'STALE', 'CANCELLED');
