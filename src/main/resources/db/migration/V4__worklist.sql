-- Without case and accents, whatever the locale of the database. Cut short, because it goes into an index.
create function searchable(words text) returns text language sql immutable as $$
    select translate(
        lower(regexp_replace(normalize(left(coalesce(words, ''), 128), nfd), '[\u0300-\u036f]', '', 'g')),
        '^ÆØÐÞĐŁŒıАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯІЄΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩς',
        ' æøðþđłœiабвгдежзиклмнопрстуфхцчшщъыьэюяієαβγδεζηθικλμνξοπρστυφχψωσ')
$$;

alter table study
    -- The raised_at that it had when it was closed, so that a later rise brings it back.
    add closed_as_of timestamptz,
    add closed_by    text;

alter table study
    -- Expiry counts from here. Null once it is off the list.
    add listed_at   timestamptz generated always as (
        case when discarded_at is not null then null
             when hold_id is not null then 'infinity'::timestamptz
             when closed_as_of >= raised_at then null
             else raised_at end) stored,
    add search_text text generated always as (
        searchable(patient_name) || ' ' || searchable(patient_id) || ' ' || searchable(accession)) stored;

-- These two hold all that filters and order need, so only the rows of one page are read from the table.
create index study_listed on study (priority, prior, received_at, id, listed_at) include (score, search_text);
create index study_received on study (received_at, id) include (priority, prior, listed_at, search_text);
create index study_accession on study using hash (accession);
create index image_received on image (received_at);
create index image_failed on image (study_id) where status = 'FAILED';
create index outbox_waiting on outbox (destination, id) where outcome is null;
create index outbox_dropped on outbox (id) where outcome in ('GIVEN_UP', 'WITHHELD', 'STALE');

-- What a reader made of a mark. It copies the mark, which a new analysis may change.
create table verdict (
    study_id         bigint           not null references study on delete cascade,
    mark_key         text             not null,
    reader           text             not null,
    agrees           boolean          not null,
    at               timestamptz      not null,
    sop_instance_uid text             not null,
    frame            integer          not null,
    probability      double precision not null,
    long_axis_mm     double precision,
    pack_digest      text,
    primary key (study_id, mark_key, reader)
);
