export const ACCOUNT_ID = '123456789012';
export const REGION = 'us-east-1';
export const IMAGE_ID = 'ami-00000000000000001';
