-- Compressing a summary picture takes PostgreSQL longer than drawing it took, and holds up the study's results.
alter table outbox alter content set storage external;
