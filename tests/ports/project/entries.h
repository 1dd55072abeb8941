/* Checks that need no C library, so that every system runs the same ones. */
#ifndef PORTS_ENTRIES_H
#define PORTS_ENTRIES_H

#ifdef __cplusplus
extern "C" {
#endif

/* Calls each direct entry under each rounding mode. Returns 0, or 10 * mode + the failed check. */
int check_entries(void);

#ifdef __cplusplus
}
#endif

#endif
