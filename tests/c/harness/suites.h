#ifndef SUITES_H
#define SUITES_H

void test_answers(void);
void test_errors(void);
void test_guard_pages(void);
void test_concurrency(void);

#endif
