/* Keeps every processor busy with other work, as a game does. */
#ifndef RIVALS_H
#define RIVALS_H

void rivals_start(void);
/* Does nothing if none have been started. */
void rivals_stop(void);

#endif
