#ifndef TIMING_H
#define TIMING_H

/* CI checks only the answers, so it sets fewer. */
#ifndef ROUNDS
#define ROUNDS 21
#endif

double seconds_now(void);
/* Sorts `values`. */
double median(double values[ROUNDS]);

#endif
