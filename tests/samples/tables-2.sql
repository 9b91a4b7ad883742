-- A table database of version 2. A table's tokens are its id with -host, -0 or -1; a rematch has its forerunner's.
BEGIN TRANSACTION;
CREATE TABLE chat (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        seat INTEGER,
        text TEXT NOT NULL,
        at REAL NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
INSERT INTO "chat" VALUES('ended',1,0,'Frohe Weihnachten, Björn',1.79819107757274222378e+09);
CREATE TABLE packs (digest TEXT PRIMARY KEY, pack TEXT NOT NULL);
CREATE TABLE steps (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        step TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
INSERT INTO "steps" VALUES('ended',0,'11');
INSERT INTO "steps" VALUES('ended',1,'13');
INSERT INTO "steps" VALUES('ended',2,'9');
INSERT INTO "steps" VALUES('ended',3,'8');
INSERT INTO "steps" VALUES('ended',4,'10');
INSERT INTO "steps" VALUES('ended',5,'5');
INSERT INTO "steps" VALUES('ended',6,'roll');
INSERT INTO "steps" VALUES('ended',7,'whs');
INSERT INTO "steps" VALUES('again',0,'8');
INSERT INTO "steps" VALUES('again',1,'11');
INSERT INTO "steps" VALUES('again',2,'6');
INSERT INTO "steps" VALUES('again',3,'14');
INSERT INTO "steps" VALUES('again',4,'11');
INSERT INTO "steps" VALUES('again',5,'8');
CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        header TEXT NOT NULL,  -- its record, without the steps and the pack
        pack TEXT REFERENCES packs,
        open_seats TEXT NOT NULL,
        speed TEXT NOT NULL,
        revision INTEGER NOT NULL,
        summary TEXT NOT NULL,
        updated REAL NOT NULL
    , settings TEXT NOT NULL DEFAULT '{}');
INSERT INTO "tables" VALUES('ended','{"format":1,"game":"sleigh","rules":1,"options":{"variant":"classic","movement":"exact","gifts":null},"seats":[{"name":"Zoë","piece":"santa","bot":null},{"name":"Björn","piece":"krampus","bot":null}],"stop":{"kind":"resigned","seat":0}}',NULL,'[]','slow',3,'{"round":1,"to_act":null,"outcome":{"winners":[1],"reason":"resigned"}}',1.79819107769201254843e+09,'{"held":false,"lent":[0],"rematch":"again"}');
INSERT INTO "tables" VALUES('again','{"format":1,"game":"sleigh","rules":1,"options":{"variant":"classic","movement":"exact","gifts":null},"seats":[{"name":"Zoë","piece":"santa","bot":null},{"name":"Björn","piece":"krampus","bot":null}],"stop":null}',NULL,'[]','slow',1,'{"round":1,"to_act":1,"outcome":null}',1.79819107768642783172e+09,'{"held":false,"lent":[0],"rematch":null}');
INSERT INTO "tables" VALUES('held','{"format":1,"game":"sleigh","rules":1,"options":{"variant":"classic","movement":"exact","gifts":null},"seats":[{"name":"Santa","piece":"santa","bot":null},{"name":"Krampus","piece":"krampus","bot":null}],"stop":null}',NULL,'[]','instant',1,'{"round":0,"to_act":null,"outcome":null}',1.79819107771740436555e+09,'{"held":true,"lent":[],"rematch":null}');
CREATE TABLE tokens (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        digest TEXT NOT NULL,
        role INTEGER NOT NULL,  -- a seat, or -1 for the host
        PRIMARY KEY (table_id, digest)
    ) WITHOUT ROWID;
INSERT INTO "tokens" VALUES('held','f2a013e9f079f7f5ae8e8712d8d14312b82764ac3c651a98ff7810febd45505c',1);
INSERT INTO "tokens" VALUES('held','aafeb98d674143021128adcea44df0957eba16797045fd58c32ce0752d00a68c',-1);
INSERT INTO "tokens" VALUES('held','5f9931125d5b7bcad25e6f8f9ae93e2578d0779f79f52574638a4b9548fb4ad4',0);
INSERT INTO "tokens" VALUES('ended','36bf632353d21797be6433ccd367a84610dae8938cd7c349acb9623c8c721d52',0);
INSERT INTO "tokens" VALUES('ended','14ec3137241bab512cbbfb7740e1732fb96c1705bc8206783370f43801385374',-1);
INSERT INTO "tokens" VALUES('ended','731ed5126f909ce8bf12bbc547797fad8c8b3ee9e9df496f93569d30e436ff5d',1);
INSERT INTO "tokens" VALUES('again','36bf632353d21797be6433ccd367a84610dae8938cd7c349acb9623c8c721d52',0);
INSERT INTO "tokens" VALUES('again','14ec3137241bab512cbbfb7740e1732fb96c1705bc8206783370f43801385374',-1);
INSERT INTO "tokens" VALUES('again','731ed5126f909ce8bf12bbc547797fad8c8b3ee9e9df496f93569d30e436ff5d',1);
COMMIT;
PRAGMA user_version = 2;
