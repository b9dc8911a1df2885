/* Ctrl-C and SIGTERM, which end a run early but in good order. */
#ifndef UTIL_INTERRUPT_H
#define UTIL_INTERRUPT_H

/* From now on they only break off a wait, and are noted. */
void interrupt_catch(void);
void interrupt_ignore(void);

/* The signal that came, or 0. */
int interrupt_signal(void);

#endif
