"""The pages of LTI: launches, a course's LMS, and what an admin sets up."""
