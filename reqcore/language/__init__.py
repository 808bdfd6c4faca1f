"""The words of contracts that several stages must recognise alike."""
