beatfall_module(tachi PUBLIC account.h bests.h board.h link.h outbox.h service.h USES history net)
