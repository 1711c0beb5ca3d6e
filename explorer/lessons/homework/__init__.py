"""Homework: a lesson that gives each student their own points, shows no answers, and is marked afterwards.

A student's version of a homework is called a *variant*. The file that a student hands in holds their ID and
their answers, and no verdict. Marking draws the same variant again from the teacher's lesson.
"""
