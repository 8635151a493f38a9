#ifndef TIMING_H
#define TIMING_H

enum { ROUNDS = 21 };

double seconds_now(void);
/* Sorts `values`. */
double median(double values[ROUNDS]);

#endif
