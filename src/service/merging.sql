-- Version 2. By default FTS5 merges its segments four at a time, so that taking a run in is mostly merging.
INSERT INTO search (search, rank) VALUES ('automerge', 16);
INSERT INTO search (search, rank) VALUES ('crisismerge', 32);
