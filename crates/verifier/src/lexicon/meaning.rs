//! Words that decide what a line means.
//!
//! Each list runs through English, then German, French, Spanish, Portuguese, Italian, Dutch,
//! Polish, Turkish, Russian, Chinese, Japanese and Korean.

use super::WordList;

pub(crate) static NEGATIONS: WordList = WordList::new(
    "Negations",
    "not, no, never, none, nothing, nobody, neither, nor, without, cannot, unable, can't, won't, don't, \
     doesn't, didn't, isn't, aren't, wasn't, weren't, hasn't, haven't, hadn't, couldn't, wouldn't, shouldn't, \
     nicht, kein*, nie, niemals, ohne, pas, non, aucun*, jamais, sans, nunca, ningún, ninguna, ninguno, sin, \
     não, nenhum*, sem, nessun*, senza, niet, geen, nooit, zonder, brak, bez, değil*, yok, \
     inte, ikke, ingen, ei, nem, není, nebyl*, nelze, nu a, nu este, tidak, bukan, belum, không, chưa, δεν, नहीं, لا, لم, לא, \
     не, нет, ни, без, никогда, 不, 未, 没, 沒, 无, 無, 尚未, 并非, ません, ない, なかっ, なし, できず, 않, 없, 못",
);

pub(crate) static HEDGES: WordList = WordList::new(
    "Hedges",
    "would, should, might, may be, may have, could, maybe, perhaps, possibly, probably, likely, unlikely, \
     apparently, allegedly, supposedly, presumably, seems, appears to, partial, partially, partly, almost, nearly, mostly, \
     barely, hardly, except, pending, yet to, \
     würde*, teilweise, vielleicht, möglicherweise, serait, seraient, partiellement, peut-être, \
     sería, serían, parcialmente, quizá*, seria, talvez, sarebbe, parzialmente, zou, gedeeltelijk, częściowo, kısmen, \
     бы, частично, возможно, 部分, 可能, 将会, 即将, 一部, 予定, 일부, 예정",
);

/// Hedges that govern only what follows them.
pub(crate) static CONDITIONS: WordList = WordList::new(
    "Conditions",
    "if, unless, whether, until, only, will, assuming, expected, expecting, waiting, about to, trying to, attempting to, \
     refusing, too few, make sure, checking that, verifying that, tried to, attempted to, planning to, needs to, need to, declining, declined, skipping, \
     wenn, falls, ob, si, если, 如果, 是否, 等待",
);

/// Hedges that govern their whole line.
pub(crate) static REHEARSALS: WordList = WordList::new(
    "Rehearsals",
    "dry run, dry-run, dryrun, dry_run, simulated, simulating, simulation, pretend*, what if, whatif, check mode, noop, \
     probelauf, testlauf, simulación, simulação, simulazione, пробный запуск, 模拟, 试运行, ドライラン",
);

/// As a label or tag beside a text, these say that what it tells of did not happen.
pub(crate) static VERDICTS: WordList = WordList::new(
    "Verdict labels",
    "fail, failed, incomplete, aborted, cancelled, canceled, skip, skipped, todo, planned, unverified, unconfirmed, untested, \
     fehlgeschlagen, übersprungen, échec, ignoré, omitido, пропущено, 失败, 失敗, 跳过, スキップ, 실패",
);

pub(crate) static FAILURES: WordList = WordList::new(
    "Failures",
    "fail, fails, failed, failing, failure, failures, error, errors, errored, err, fatal, panic, panicked, exception, \
     exceptions, traceback, abort, aborted, aborting, crash, crashed, killed, segmentation fault, core dumped, denied, refused, \
     rejected, forbidden, unauthorized, unauthorised, timed out, deadline exceeded, unreachable, unavailable, unhealthy, \
     unsuccessful*, unresolved, unrecognized, unrecognised, unsupported, unmet, invalid, incorrect, wrong, illegal, incomplete, \
     inactive, dead, broken, corrupt, corrupted, missing, mismatch, expired, cancelled, canceled, cannot, can't, unable, \
     couldn't, no such, no crontab, no module, no route, no space, no match*, no tests ran, no tests found, no tests to run, no test files, \
     no files found, no resources found, no response, not-found, notfound, notready, unknown command, unknown option, \
     undefined reference, out of memory, already in use, bad gateway, bad request, non-zero exit, \
     connection timeout, read timeout, request timeout, gateway timeout, connection reset, 100% packet loss, is down, rolled back, evicted, \
     non-zero status, nonzero exit, merge conflict, conflicts remain, differ, too many, insufficient, quota exceeded, limit exceeded, deadlock, \
     read-only file system, resource busy, is a directory, is locked, empty reply, unknown host, unexpected end, unexpected eof, unexpected token, \
     no tests were, nok, crashloopbackoff, imagepullbackoff, errimagepull, oomkilled, enoent, eacces, econnrefused, ✗, ✘, ✖, ✕, ❌, \
     fehler, fehlgeschlagen, verweigert, abgebrochen, ungültig*, erreur*, échec*, échoué*, refusé*, impossible, introuvable*, \
     errores, fallo, fallos, falló, fallid*, denegad*, erro, erros, falha*, falhou, negad*, errore, errori, fallit*, impossibile, \
     fout, fouten, mislukt, geweigerd, błąd, błęd*, niepowodzeni*, hata, hatası, başarısız, \
     ошибк*, ошибок, сбой, отказано, невозможно, неудач*, 失败, 失敗, 错误, 錯誤, 异常, 拒绝, 超时, 无法, 無法, エラー, 拒否, 실패, 오류, 거부",
);

/// Failures only at the start of a line, since elsewhere they name a setting or a step.
pub(crate) static OPENING_FAILURES: WordList = WordList::new(
    "Opening failures",
    "timeout, terminated, interrupted, conflict, e assert",
);

/// Before `error`, these make it a measurement.
pub(crate) static MEASURES: WordList = WordList::new(
    "Measures",
    "squared, square, absolute, relative, standard, percentage, mean",
);

/// Failures that a summary counts: `3 failed`, `Errors: 2`.
pub(crate) static FAILURE_NOUNS: WordList = WordList::new(
    "Counted failures",
    "fail, failed, failing, failure, failures, error, errors, errored, broken, crashed, rejected, unreachable, timed out, \
     bad, not ok, faulty, damaged, defective, malformed, mismatched, mismatches, regressions, \
     fehler, fehlgeschlagen*, erreur*, échec*, échoué*, errores, fallo, fallos, fallid*, fallaron, erro, erros, falha*, falhou, errori, fallit*, \
     fouten, mislukt, błęd*, hata, başarısız, ошибк*, ошибок, провален*, 失败, 失敗, 错误, 錯誤, エラー, 실패, 오류",
);

/// With the other lists, the words that one wrong letter must not make or unmake.
pub(crate) static STATUS_WORDS: WordList = WordList::new(
    "Status words",
    "matched, patched, matches, fetched, flushed, dropped, starting, stopping, counted, reserved, replaced, \
     started, stopped, running, enabled, disabled, created, deleted, removed, updated, changed, mounted, \
     granted, blocked, allowed, applied, reached, skipped, revoked, invoked, removal, renewed, expires, secured, cleared, \
     cleaned, exposed, present, correct, stalled, loading, locking, healthy, working, written, upgraded, accepted, approved, \
     attached, detached, deployed, finished, imported, exported, included, excluded, inserted, restored, resolved, reverted, \
     verified, installed, connected, committed, encrypted, decrypted, increased, decreased, published, reachable, available",
);

/// The success tokens of a session that has no anchors.
pub(crate) static SUCCESS_WORDS: WordList = WordList::new(
    "Success words",
    "success, successful, successfully, succeeded, pass, passed, passing, complete, completed, achieved, solved, verified, \
     erfolgreich, réussi*, succès, éxito, exitos*, sucesso, successo, geslaagd, sukces, başarılı, успешн*, 成功, 通过, 완료, 성공",
);

pub(crate) static GOOD_STATES: WordList = WordList::new(
    "Good states",
    "success, successful, succeeded, ok, passed, healthy, ready, valid, verified",
);

/// With a negation before them, these are no failure: `NOT NULL`, `Not After`, `not vulnerable`.
pub(crate) static HARMLESS_NEGATED: WordList = WordList::new(
    "Harmless after a negation",
    "null, after, before, only, edit, upgraded, modified, changed, required, needed, necessary, vulnerable, affected, \
     raise*, throw*, expire*, issue*, problem*, warning*, vulnerabilit*, 问题, 問題, 漏洞",
);

/// Negations that state an absence, which is as often good news as bad.
pub(crate) static ABSENCES: WordList = WordList::new(
    "Absences",
    "no, none, nothing, nobody, neither, nor, without, zero, kein*, ohne, aucun*, sans, ningún, ninguna, ninguno, sin, \
     nenhum*, sem, nessun*, senza, geen, zonder, brak, bez, yok, нет, ни, без, 无, 無, 没, 沒, なし, 없",
);

pub(crate) static NEGATING_PREFIXES: WordList = WordList::new(
    "Negating prefixes",
    "un, in, im, il, ir, non, dis, de, mis, ab, not, no, не",
);

/// The endings by which Turkish negates a word, and English `-less`.
pub(crate) static NEGATING_ENDINGS: WordList = WordList::new(
    "Negating endings",
    "less, madı, medi, madım, medim, madık, medik, madılar, mediler, madığ*, mediğ*, mamış*, memiş*, mıyor*, muyor*, müyor*, \
     mayacak*, meyecek*, mamakta*, memekte*, mayan, meyen, madan, meden, maz, mez, sız, suz, süz",
);

/// Values that deny the label before them: `verified: false`.
pub(crate) static DENIALS: WordList = WordList::new(
    "Denials",
    "0, false, no, none, null, nil, off, nein, non, нет, 否",
);

pub(crate) static CLAUSE_OPENERS: WordList = WordList::new(
    "Clause openers",
    "but, because, since, although, whereas, aber, weil, mais, pero, porque, 但",
);

pub(crate) static NUMBER_WORDS: WordList = WordList::new(
    "Number words",
    "one, two, three, four, five, six, seven, eight, nine, ten, some, several, many",
);

pub(crate) static ARTICLES: WordList = WordList::new("Articles", "a, an, the");

/// Things that a summary counts, between the number and the result: `3 tests failed`.
pub(crate) static COUNTED_THINGS: WordList = WordList::new(
    "Counted things",
    "test*, check*, spec*, example*, assertion*, case*, suite*, job*, task*, step*, file*, package*, host*, row*, record*, item*, \
     request*, prueba*, of, them, which, were, have, has, en, 个, 個, 项, 条, 件, 개, 测, 试",
);

/// With failures and absences, the words of an error that may repeat the command.
pub(crate) static COMPLAINTS: WordList = WordList::new(
    "Complaints",
    "unknown, usage, unexpected, undefined, bad, ambiguous, did you mean, line 1, line 2, line 3",
);

/// A number after one of these names something and counts nothing: `worker 0 started`.
pub(crate) static NUMBERED_THINGS: WordList = WordList::new(
    "Numbered things",
    "worker, node, shard, rank, cpu, gpu, core, thread, partition, epoch, step, stage, index, id, port, code, status, attempt, retry, test, job",
);

/// Lines that start or end so are a test's own passing result, whatever its name says.
pub(crate) static PASS_MARKS: WordList =
    WordList::new("Pass marks", "ok, pass, passed, ✓, ✔, √, ✅");

pub(crate) static MISSING: WordList = WordList::new(
    "Missing",
    "no such, not found, notfound, not exist, doesn't exist, no longer exist*, no crontab, not installed, \
     removed, deleted, uninstalled, gone, absent",
);

pub(crate) static DENIED: WordList = WordList::new(
    "Denied",
    "denied, deny, denies, refus*, reject*, block*, forbid*, unauthori*, not permitted, not allowed, cannot, can't, can no longer, unable",
);

/// A criterion with one of these forbids the absence or refusal that it names.
pub(crate) static PROHIBITIONS: WordList = WordList::new(
    "Prohibitions",
    "not be, not been, not removed, not deleted, not blocked, not denied, not refused, not rejected, never, without, nothing",
);

/// A criterion with one of these names a failure in order to be rid of it.
pub(crate) static REPAIRS: WordList = WordList::new(
    "Repairs",
    "fix*, repair*, resolv*, no longer, previously, stop*, pass, passes, passing, green",
);

/// Capitals that only add stress, and so are no anchor.
pub(crate) static STRESSED: WordList = WordList::new(
    "Stressed words",
    "all, and, or, not, no, must, only, the, is, any, every, never, should, exactly",
);

pub(crate) static OUTCOME_SUCCESSES: WordList = WordList::new(
    "Recorded successes",
    "success, successful, succeeded, pass, passed, true, yes, ok, correct, resolved, solved, achieved, objective achieved, ✓, ✅",
);

pub(crate) static OUTCOME_UNKNOWNS: WordList = WordList::new(
    "Unrecorded outcomes",
    "unknown, none, null, n a, na, pending, ungraded, unscored, not recorded, not graded, not scored",
);

pub(crate) static DATE_WORDS: WordList = WordList::new(
    "Date words",
    "mon, tue, wed, thu, fri, sat, sun, monday, tuesday, wednesday, thursday, friday, saturday, sunday, \
     jan, feb, mar, apr, may, jun, jul, aug, sep, oct, nov, dec, january, february, march, april, june, july, august, \
     september, october, november, december, am, pm, utc, gmt, cet, cest, bst, est, edt, cst, cdt, mst, mdt, pst, pdt, jst, ist, \
     coordinated, universal, time",
);
