"""Email, over IMAP and SMTP or in local Maildirs."""
