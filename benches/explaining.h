#ifndef EXPLAINING_H
#define EXPLAINING_H

/* Times the marks and the margins beside the two tables that they come from, and the least cap
 * beside one forward pass. Returns the exit status. */
int print_explaining(void);

#endif
