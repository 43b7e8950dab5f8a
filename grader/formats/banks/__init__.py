"""Question files: native JSON, a plain sheet, Moodle XML, GIFT and QTI 1.2. Each has a module."""

from grader.formats.banks.bank import Bank, BankFormat
from grader.formats.banks.files import read_bank, write_bank

__all__ = ["Bank", "BankFormat", "read_bank", "write_bank"]
