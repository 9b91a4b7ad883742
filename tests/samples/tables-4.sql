-- A table database of version 4, as a server wrote it. expected/tables-4.json names its table, its picture and an unused one.
BEGIN TRANSACTION;
CREATE TABLE pack_pictures (
        pack TEXT NOT NULL REFERENCES packs ON DELETE CASCADE,
        name TEXT NOT NULL,  -- of a picture that may be missing
        PRIMARY KEY (pack, name)
    ) WITHOUT ROWID;
INSERT INTO "pack_pictures" VALUES('89f01ea2e31552c086ac22080dfdfbf89227cf9c345b3f8848db9c247b93a8d7','picture-2d14b24bef64077d8b29869238f96e7b');
CREATE TABLE packs (digest TEXT PRIMARY KEY, pack TEXT NOT NULL);
INSERT INTO "packs" VALUES('89f01ea2e31552c086ac22080dfdfbf89227cf9c345b3f8848db9c247b93a8d7','{"format": 1, "name": "Gl\u00fchwein Market", "entry_dice": [2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4], "prowler": "satyr", "stores": [{"name": "Bakery", "gift": "Stollen", "flavour": "It''s warm \u2014 too warm.", "art": "shop-sweets", "gift_art": "fruitcake"}, {"name": "Caf\u00e9", "gift": "Cocoa"}, {"name": "Chandler", "gift": "Candle"}, {"name": "Cobbler", "gift": "Slippers"}, {"name": "Smithy", "gift": "Bell"}, {"name": "Toy Stall", "gift": "Nutcracker"}], "shoppers": [{"id": "anna", "name": "Anna", "art": "picture-2d14b24bef64077d8b29869238f96e7b"}, {"id": "bjorn", "name": "Bj\u00f6rn"}, {"id": "carla", "name": "Carla"}, {"id": "dov", "name": "Dov"}, {"id": "emil", "name": "Emil"}, {"id": "fay", "name": "Fay"}], "lists": [{"id": "a", "name": "List A", "gifts": [{"store": 1, "wronged": "an aunt"}, {"store": 2, "wronged": "a baker"}]}, {"id": "b", "name": "List B", "gifts": [{"store": 2, "wronged": "a cousin"}, {"store": 3, "wronged": "a dentist"}]}, {"id": "c", "name": "List C", "gifts": [{"store": 3, "wronged": "an elf"}, {"store": 4, "wronged": "a friend"}]}, {"id": "d", "name": "List D", "gifts": [{"store": 4, "wronged": "a guard"}, {"store": 5, "wronged": "a host"}]}, {"id": "e", "name": "List E", "gifts": [{"store": 5, "wronged": "an in-law"}, {"store": 6, "wronged": "a judge"}]}, {"id": "f", "name": "List F", "gifts": [{"store": 6, "wronged": "a king"}, {"store": 1, "wronged": "a lodger"}]}], "monsters": [{"id": "satyr", "name": "Dark Satyr", "kind": "Lesser Demon", "attack": 3, "defense": 3, "virtue": 1}, {"id": "imp", "name": "Winged Imp", "kind": "Ranged Demon", "attack": 4, "defense": 4, "virtue": 1, "ranged": true}], "encounters": [{"id": "stragglers", "name": "Stragglers", "copies": 4, "monsters": ["satyr", "imp"]}, {"id": "barricade", "name": "Barricade", "copies": [1, 2, 3, 4, 5], "monsters": ["imp", "imp", "satyr"], "door": 1}], "items": [{"id": "ladle", "name": "Ladle", "copies": 2, "effect": "attack", "lasting": true, "amount": 1}, {"id": "snowball", "name": "Snowball", "effect": "reach", "reach": 2}, {"id": "stopwatch", "name": "Stopwatch", "effect": "ward"}], "krampus": [{"id": "toll", "name": "The Bell Tolls", "copies": {"easy": 2, "normal": [3, 4, 5, 6, 7], "hard": 9}, "hours": 1}, {"id": "swarm", "name": "Swarm", "copies": 4, "spawn": {"monster": "imp", "stores": [1, 4]}, "boost": {"figure": "attack", "amount": 1, "stores": [1, 2, 3]}}]}');
CREATE TABLE picture_files (name TEXT PRIMARY KEY, content BLOB NOT NULL);
INSERT INTO "picture_files" VALUES('picture-2d14b24bef64077d8b29869238f96e7b',X'FFD8FFE000104A46494600010100000100010000FFDB0043000503040404030504040405050506070C08070707070F0B0B090C110F1212110F111113161C1713141A1511111821181A1D1D1F1F1F13172224221E241C1E1F1EFFDB0043010505050706070E08080E1E1411141E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1EFFC00011080008000803012200021101031101FFC4001500010100000000000000000000000000000002FFC4001F1000000407010000000000000000000000000102120405061314316108FFC4001501010100000000000000000000000000000405FFC4002111000103030403000000000000000000000102030504061100122131425261FFDA000C03010002110311003F008F2849CEBC3A9091118070389B45C7BEF753A67400022EEB3A1A9661E69A67091B7C95EA3EEA44A4451DC156B919146F757D9C919C0C0E0103A1AFFFD9');
INSERT INTO "picture_files" VALUES('picture-6cd1b677ac28b208cd5762d205674746',X'89504E470D0A1A0A0000000D4948445200000008000000080806000000C40FBE8B0000004249444154789C6D8FC10D00310CC2ECAAFBAFCC7D1A554D8E275802A4144297B8C3090427C29AD655923C40BC6DD5B8DFCA396455604DB10142B3FA9133E72712E003DC49140DED04606B0000000049454E44AE426082');
CREATE TABLE pictures (
        name TEXT PRIMARY KEY,
        bytes INTEGER NOT NULL,
        uptime INTEGER NOT NULL  -- as it stood at the last use
    ) WITHOUT ROWID;
INSERT INTO "pictures" VALUES('picture-2d14b24bef64077d8b29869238f96e7b',4096,0);
INSERT INTO "pictures" VALUES('picture-6cd1b677ac28b208cd5762d205674746',4096,0);
CREATE TABLE runs (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        start INTEGER NOT NULL,
        lines TEXT NOT NULL,  -- steps, one a line
        PRIMARY KEY (table_id, start)
    );
INSERT INTO "runs" VALUES('0b15f2dccaa02a8a7c9fd3003fb257fa',0,'b
f');
INSERT INTO "runs" VALUES('0b15f2dccaa02a8a7c9fd3003fb257fa',2,'end');
CREATE TABLE "tables" (
        id TEXT PRIMARY KEY,
        document TEXT NOT NULL,
        pack TEXT REFERENCES packs,
        updated REAL NOT NULL,
        uptime INTEGER NOT NULL DEFAULT 0  -- as it stood at the last change
    );
INSERT INTO "tables" VALUES('0b15f2dccaa02a8a7c9fd3003fb257fa','{"speed":"instant","revision":2,"open_seats":[],"roles":{"1fcfdcb8fa2733a3d974a03fb5fbe83d6c1c32c20dbf429b5f3de046a353c700":-1,"389253eba78c66e584f693717170eabe7d928636e17b5540d03ef3f8499dfa80":0,"d66ce3359f635b49e4d27bd42243fb62fecc1bc33ffaaa3aa16c95b9bb5b6b17":1},"chat":[],"held":false,"fill":"steady","lent":[],"suspended":{},"receipts":[],"rematch":null,"coach":true,"hints":{},"hinted_at":0,"format":1,"header":{"format":1,"game":"mall","rules":2,"options":{"players":2,"difficulty":"normal","lists":[null,null],"first":0},"seats":[{"name":"Ann","piece":"anna","bot":null},{"name":"Bob","piece":"bjorn","bot":null}],"stop":null},"progress":{"round":1,"to_act":1,"outcome":null}}','89f01ea2e31552c086ac22080dfdfbf89227cf9c345b3f8848db9c247b93a8d7',1000.000003,0);
CREATE TABLE uptime (minutes INTEGER NOT NULL);
INSERT INTO "uptime" VALUES(0);
CREATE INDEX tables_by_update ON tables (updated);
CREATE INDEX tables_by_pack ON tables (pack);
COMMIT;
PRAGMA user_version = 4;
